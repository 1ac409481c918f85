variable "name" {
  description = "Start of the instance's id."
  type        = string
}
