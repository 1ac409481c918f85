output "id" {
  description = "Id that messages are sent to."
  value       = random_id.queue.hex
}
