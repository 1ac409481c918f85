variable "release" {
  description = "The release of the gateway and the service."
  type        = string
  default     = "v1"
}

variable "replicas" {
  description = "How many copies the service starts with."
  type        = number
  default     = 2
}

variable "image" {
  description = "The machine image in the workers' launch template."
  type        = string
  default     = "os-1"
}
