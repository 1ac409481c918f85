variable "name" {
  description = "Name of the database to back up. The vault's id starts with it."
  type        = string
}
