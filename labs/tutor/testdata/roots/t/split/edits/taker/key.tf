resource "random_id" "key" {
  byte_length = 8
}
