variable "protect" {
  description = "Refuse to destroy the database."
  type        = bool
  default     = true
}

variable "zero_downtime" {
  description = "Start the new server before the old one stops."
  type        = bool
  default     = true
}

variable "release" {
  description = "The release that the server runs."
  type        = string
  default     = "v1"
}

variable "revision" {
  description = "Raise this to get a fresh worker."
  type        = number
  default     = 1
}
