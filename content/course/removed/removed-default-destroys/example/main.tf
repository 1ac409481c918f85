resource "local_file" "backup" {
  filename = "out/backup.sql"
  content  = "All orders until March\n"
}
