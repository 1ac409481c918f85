resource "random_id" "key" {
  byte_length = 16
}

resource "local_file" "log" {
  filename = "out/backup.log"
  content  = "The backup is finished."
}
