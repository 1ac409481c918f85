output "app_server" {
  value = random_pet.app.id
}

# The accounting team's export job reads this output.
output "invoices_bucket" {
  value = module.invoices.name
}
