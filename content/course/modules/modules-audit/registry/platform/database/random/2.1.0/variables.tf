variable "name" {
  description = "Start of the database's name."
  type        = string
}
