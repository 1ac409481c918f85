variable "name" {
  description = "First part of the bucket's name."
  type        = string
}
