output "id" {
  description = "Id that deployments are sent to."
  value       = random_id.cluster.hex
}
