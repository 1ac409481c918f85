variable "cidr" {
  description = "Address range of the cluster's network."
  type        = string
  default     = "10.0.0.0/16"
}

variable "node_count" {
  description = "How many nodes run the cluster's work."
  type        = number
  default     = 2
}
