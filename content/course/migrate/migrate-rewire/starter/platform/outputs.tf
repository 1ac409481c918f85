output "app_server" {
  value = random_pet.app.id
}

# The monitoring job reads this output.
output "app_database" {
  value = random_id.database.hex
}
