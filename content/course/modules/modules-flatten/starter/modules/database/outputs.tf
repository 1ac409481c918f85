output "id" {
  description = "Id that clients connect to."
  value       = random_id.database.hex
}
