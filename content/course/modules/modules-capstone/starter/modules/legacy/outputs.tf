output "id" {
  description = "Id of the running instance."
  value       = random_id.instance.hex
}
