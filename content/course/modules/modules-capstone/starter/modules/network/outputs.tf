output "id" {
  description = "Id to give to whatever joins this network."
  value       = random_id.network.hex
}
