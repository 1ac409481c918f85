resource "terraform_data" "nightly_backup" {
  input = {
    database  = random_id.database.hex
    keep_days = var.backup_days
  }
}
