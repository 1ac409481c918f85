output "ids" {
  description = "Id of each node."
  value       = random_id.node[*].hex
}
