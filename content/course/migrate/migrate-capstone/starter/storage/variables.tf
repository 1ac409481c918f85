variable "environment" {
  description = "Name of the environment: production or staging."
  type        = string
}
