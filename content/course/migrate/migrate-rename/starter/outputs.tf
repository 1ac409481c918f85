output "database_id" {
  description = "Id of the orders database."
  value       = random_id.db2.hex
}
