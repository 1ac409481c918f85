variable "network_id" {
  description = "Id of the network to run on."
  type        = string
}

variable "node_count" {
  description = "How many nodes run the cluster's work."
  type        = number
  default     = 2
}
