variable "year" {
  type    = number
  default = 2025
}
