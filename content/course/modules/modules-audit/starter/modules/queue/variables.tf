variable "name" {
  description = "Start of the queue's id."
  type        = string
}
