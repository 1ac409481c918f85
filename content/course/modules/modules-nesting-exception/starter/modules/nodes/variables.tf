variable "cluster_id" {
  description = "Id of the cluster that the nodes join."
  type        = string
}

variable "network_id" {
  description = "Id of that cluster's network."
  type        = string
}

variable "size" {
  description = "How many nodes to run."
  type        = number
}
