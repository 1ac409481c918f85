output "database_id" {
  description = "Id of the orders database."
  value       = random_id.orders_db.hex
}
