output "id" {
  description = "Id that deployments are sent to."
  value       = random_id.cluster.hex
}

output "network_id" {
  description = "Id of the network that the cluster runs on."
  value       = module.network.id
}
