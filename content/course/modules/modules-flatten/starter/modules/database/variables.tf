variable "network_id" {
  description = "Id of the network to join."
  type        = string
}
