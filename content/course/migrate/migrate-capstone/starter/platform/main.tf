resource "random_id" "database" {
  byte_length = 8

  lifecycle {
    prevent_destroy = true
  }
}

module "assets" {
  source = "../modules/bucket"
  name   = "${var.environment}-assets"
}

module "invoices" {
  source = "../modules/bucket"
  name   = "${var.environment}-invoices"
}

# The app reads these names when it starts, so a change needs a new server.
resource "random_pet" "app" {
  keepers = {
    database = random_id.database.hex
    assets   = module.assets.name
    invoices = module.invoices.name
  }
}
