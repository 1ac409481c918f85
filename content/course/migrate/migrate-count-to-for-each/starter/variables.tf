variable "stores" {
  description = "Names of the stores that are open, oldest first."
  type        = list(string)
  default     = ["oslo", "lima", "cairo"]
}
