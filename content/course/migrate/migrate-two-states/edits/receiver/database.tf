resource "random_id" "database" {
  byte_length = 8
}
