variable "name" {
  description = "Start of the cluster's id."
  type        = string
}

variable "cidr" {
  description = "Address range of the cluster's network."
  type        = string
}
