output "name" {
  description = "Full name of the database."
  value       = random_id.database.hex
}
