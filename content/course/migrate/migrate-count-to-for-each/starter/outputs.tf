output "databases" {
  description = "Id of each store's database, by the name of the store."
  value       = zipmap(var.stores, random_id.database[*].hex)
}
