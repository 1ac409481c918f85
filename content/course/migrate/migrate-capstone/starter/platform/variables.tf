variable "environment" {
  description = "Name of the environment: production or staging."
  type        = string
}

variable "backup_days" {
  description = "How many days to keep each backup of the database."
  type        = number
  default     = 7
}
