variable "size" {
  type    = number
  default = 20
}

variable "speed" {
  type    = string
  default = "slow"
}
