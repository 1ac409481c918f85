output "queue_id" {
  description = "Id of the queue that the worker reads."
  value       = module.queue.id
}
