resource "random_id" "queue" {
  byte_length = 4
}
