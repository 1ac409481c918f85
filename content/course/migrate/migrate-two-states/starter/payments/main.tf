resource "random_id" "queue" {
  byte_length = var.id_bytes
}

output "queue_id" {
  value = random_id.queue.hex
}
