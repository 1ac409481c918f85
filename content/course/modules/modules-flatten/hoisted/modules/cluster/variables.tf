variable "name" {
  description = "Start of the cluster's id."
  type        = string
}

variable "network_id" {
  description = "Id of the network to run on."
  type        = string
}
