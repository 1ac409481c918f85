resource "random_id" "network" {
  byte_length = var.id_bytes
}

# Holds the orders and refunds of the payments team.
resource "random_id" "database" {
  byte_length = var.id_bytes
}

output "network_id" {
  value = random_id.network.hex
}
