resource "random_id" "database" {
  byte_length = 8
}

# The app connects when it starts, so a new database needs a new server.
resource "random_pet" "app" {
  keepers = {
    database = random_id.database.hex
  }
}

resource "local_file" "app_config" {
  filename = "out/app.conf"
  content  = "server=${random_pet.app.id}\ndatabase=db-${random_id.database.hex}.internal\n"
}
