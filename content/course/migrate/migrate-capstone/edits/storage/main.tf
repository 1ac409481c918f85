resource "random_id" "database" {
  byte_length = 8

  lifecycle {
    prevent_destroy = true
  }
}

resource "terraform_data" "nightly_backup" {
  input = {
    database  = random_id.database.hex
    keep_days = var.backup_days
  }
}

module "invoices" {
  source = "../modules/bucket"
  name   = "${var.environment}-invoices"
}
