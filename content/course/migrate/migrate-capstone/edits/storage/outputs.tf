output "database" {
  value = random_id.database.hex
}

output "invoices" {
  value = module.invoices.name
}
