variable "image" {
  description = "The machine image in the workers' launch template."
  type        = string
  default     = "os-1"
}
