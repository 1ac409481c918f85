variable "name" {
  description = "Start of the worker's id."
  type        = string
}
