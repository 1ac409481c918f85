resource "random_id" "queue" {
  byte_length = 4
}

output "queue_id" {
  value = random_id.queue.hex
}
