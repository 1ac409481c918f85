variable "replicas" {
  description = "How many copies the service starts with."
  type        = number
  default     = 2
}

variable "image" {
  description = "The container image to run. The pipeline passes it with -var."
  type        = string
  default     = "shop:1.4"
}
