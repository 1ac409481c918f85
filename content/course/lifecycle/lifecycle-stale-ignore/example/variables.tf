variable "tls" {
  type    = string
  default = "1.3"
}

variable "blocked" {
  type    = number
  default = 0
}
