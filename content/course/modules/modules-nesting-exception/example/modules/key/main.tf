resource "random_id" "key" {
  byte_length = 4
}

output "id" {
  value = random_id.key.hex
}
