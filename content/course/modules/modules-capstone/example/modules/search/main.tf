resource "random_id" "index" {
  byte_length = 4
}
