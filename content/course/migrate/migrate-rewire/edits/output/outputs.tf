output "database" {
  value = random_id.database.hex
}
