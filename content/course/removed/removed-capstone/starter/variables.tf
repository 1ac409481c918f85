variable "bins" {
  description = "The storage bins that this team runs."
  type        = set(string)
  default     = ["a", "b", "c"]
}
