variable "cidr" {
  description = "Address range. A new range means a new network."
  type        = string
}
