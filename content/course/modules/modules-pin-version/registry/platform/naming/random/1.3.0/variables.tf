variable "project" {
  description = "What the named object belongs to."
  type        = string
}
