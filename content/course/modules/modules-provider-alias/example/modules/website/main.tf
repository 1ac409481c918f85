resource "random_id" "server" {
  byte_length = 4
}
