output "vault_id" {
  description = "Id that a restore job needs to find the backups."
  value       = random_id.vault.hex
}
