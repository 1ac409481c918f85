variable "name" {
  description = "Start of the bucket's name."
  type        = string
}
