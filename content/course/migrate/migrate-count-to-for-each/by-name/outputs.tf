output "databases" {
  description = "Id of each store's database, by the name of the store."
  value       = { for store, database in random_id.database : store => database.hex }
}
