variable "id_bytes" {
  description = "Length of this team's resource ids, in bytes."
  type        = number
  default     = 4
}
